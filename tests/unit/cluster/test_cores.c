/* Sharing a machine's cores among ranks, under the bindings that launchers use. */
#include "cluster/cores.h"
#include "testing.h"

static cpu_set_t cores(int first, int count) {
    cpu_set_t set;
    CPU_ZERO(&set);
    for (int i = 0; i < count; i++) CPU_SET(first + i, &set);
    return set;
}

TEST(one_rank_uses_all_that_it_is_allowed) {
    const cpu_set_t allowed = cores(32, 32);
    assert_int_equal(cores_share(&allowed, 1, 0), 32);
}

TEST(unbound_ranks_divide_the_machine) {
    const cpu_set_t allowed[] = {cores(0, 8), cores(0, 8), cores(0, 8)};
    assert_int_equal(cores_share(allowed, 3, 0), 3);
    assert_int_equal(cores_share(allowed, 3, 1), 3);
    assert_int_equal(cores_share(allowed, 3, 2), 2);
}

TEST(ranks_bound_to_sockets_divide_their_own) {
    const cpu_set_t allowed[] = {cores(0, 16), cores(16, 16), cores(0, 16)};
    assert_int_equal(cores_share(allowed, 3, 0), 8);
    assert_int_equal(cores_share(allowed, 3, 1), 16);
    assert_int_equal(cores_share(allowed, 3, 2), 8);
}

TEST(a_rank_without_a_core_still_has_a_worker) {
    const cpu_set_t allowed[] = {cores(0, 1), cores(0, 1)};
    assert_int_equal(cores_share(allowed, 2, 1), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_rank_uses_all_that_it_is_allowed),
        cmocka_unit_test(unbound_ranks_divide_the_machine),
        cmocka_unit_test(ranks_bound_to_sockets_divide_their_own),
        cmocka_unit_test(a_rank_without_a_core_still_has_a_worker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
