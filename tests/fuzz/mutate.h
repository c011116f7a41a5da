/* Mutations that keep a file well-formed, so that they reach the checks behind its parser. */
#pragma once

#include "base/document.h"
#include "base/random.h"

/* libFuzzer's: its own mutation of bytes, and the hook that replaces it. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t max_size, unsigned seed);

/* A number near the edges of ranges, or near `old`. */
double mutate_number(double old, Random *random);

/* Changes, copies or removes one value of the tree. */
void mutate_tree(json_t *root, Random *random);

/* Replaces `data` with the changed tree, as JSON, which is YAML too. Half of the time, and for an
 * input that is no tree, it changes bytes instead. */
size_t mutate_document(uint8_t *data, size_t size, size_t max_size, Random *random);

/* Copies `result` to `data` if it fits, and gives the size of what is there. */
size_t mutate_finish(Bytes result, uint8_t *data, size_t size, size_t max_size);
