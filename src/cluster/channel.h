/* A stream of messages each way over a socket, which may be blocking or not. */
#pragma once

#include "cluster/message.h"

typedef struct {
    int socket;
    Buffer outgoing, incoming;
    size_t sent, taken; /* how much of each buffer is done with */
} Channel;

/* Sends as much of `outgoing` as the socket takes. False once the other end has gone. */
bool channel_flush(Channel *channel);

/* Reads once from the socket. False once the other end has gone. */
bool channel_fill(Channel *channel);

/* The next whole message that has arrived. Its body lasts until the next fill. */
bool channel_next(Channel *channel, Message *message);

void channel_close(Channel *channel);
