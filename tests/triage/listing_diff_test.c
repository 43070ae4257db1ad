#include "fuzz/triage/listing_diff.h"
#include "tests/testing.h"

#include <string.h>

TEST(renumbering_and_hints_are_no_difference) {
    assert_string_equal(
        listing_diff(arena, "  %1:vgpr_32 = COPY $vgpr0\n  %2:vgpr_32 = V_NOT %1\n  RET %2\n",
                     "# Machine code for function main: IsSSA\n16B\t  %7:vgpr_32 = COPY killed $vgpr0\n"
                     "32B\t  %5:vgpr_32 = V_NOT killed %7\n48B\t  RET %5\n"),
        "");
}

TEST(another_operand_is_a_difference) {
    assert_string_equal(
        listing_diff(arena, "%1 = A\n%2 = B\n%3 = SUB %1, %2\n", "%4 = A\n%5 = B\n%6 = SUB %5, %4\n"),
        " %4 = A\n %5 = B\n-%6 = SUB %4, %5\n+%6 = SUB %5, %4\n");
}

TEST(a_number_that_would_clash_gets_a_prime) {
    assert_string_equal(listing_diff(arena, "%1 = GONE\n%2 = A\nUSE %2, %1\n", "%1 = A\nUSE %1, 0\n"),
                        "-%1' = GONE\n %1 = A\n-USE %1, %1'\n+USE %1, 0\n");
}

TEST(only_lines_near_a_change_are_kept) {
    assert_string_equal(listing_diff(arena, "x\na\nb\nc\nd\ne\nf\ng\nh\n", "a\nb\nc\nd\ne\nf\ng\nh\ny\n"),
                        "-x\n a\n b\n ...\n g\n h\n+y\n");
}

TEST(a_long_difference_is_cut_and_says_so) {
    Text many = text_new(arena);
    for (unsigned i = 0; i < 100; i++)
        text_printf(&many, "line %u\n", i);
    const char *diff = listing_diff(arena, "", many.data);
    assert_contains(diff, "+line 79\n ... and 20 more changed lines\n");
    assert_null(strstr(diff, "line 80"));
}

RUN_TESTS(CASE(renumbering_and_hints_are_no_difference), CASE(another_operand_is_a_difference),
          CASE(a_number_that_would_clash_gets_a_prime), CASE(only_lines_near_a_change_are_kept),
          CASE(a_long_difference_is_cut_and_says_so))
