#include "core/isa/syntax/scanner.h"

#include "core/support/text.h"

bool scan_fail(Scanner *scanner, const char *format, ...) {
    if (scanner->problem)
        return false;
    va_list args;
    va_start(args, format);
    scanner->problem = arena_vprintf(scanner->arena, format, args);
    scanner->problem_at = scanner->at;
    va_end(args);
    return false;
}

bool scan_expect(Scanner *scanner, char c) {
    return scan_take(scanner, c) || scan_fail(scanner, "expected '%c'", c);
}

void scan_word(Scanner *scanner, Word *word) {
    size_t length = 0;
    scan_peek(scanner);
    const char *at = scanner->at;
    for (; is_name_char(*at); at++)
        if (length < sizeof word->text - 1)
            word->text[length++] = lower_case(*at);
    word->text[length] = '\0';
    scanner->at = at;
}

bool scan_call(Scanner *scanner, const char *keyword) {
    if (lower_case(scan_peek(scanner)) != keyword[0])
        return false;
    const char *start = scanner->at;
    Word word;
    scan_word(scanner, &word);
    if (word_is(&word, keyword) && scan_take(scanner, '('))
        return true;
    scanner->at = start;
    return false;
}

const char *scan_name(Scanner *scanner) {
    bool quoted = scan_peek(scanner) == '"';
    const char *start = scanner->at + quoted, *end = start;
    while (quoted ? *end && *end != '"' : is_name_char(*end))
        end++;
    if (end == start || (quoted && !*end))
        return NULL;
    scanner->at = end + quoted;
    return arena_strndup(scanner->arena, start, (size_t)(end - start));
}

bool scan_skip_brackets(Scanner *scanner) {
    for (size_t open = 1; open; scanner->at++) {
        char c = *scanner->at;
        if (!c)
            return scan_fail(scanner, "a bracket is not closed");
        if (c == '(' || c == '[')
            open++;
        else if (c == ')' || c == ']')
            open--;
    }
    return true;
}

int word_index(const char *words, const char *word) {
    size_t length = strlen(word);
    for (int index = 0; *words; index++) {
        size_t size = strcspn(words, " ");
        if (size == length && memcmp(words, word, size) == 0)
            return index;
        words += size + (words[size] == ' ');
    }
    return -1;
}

int word_number(const char *word, const char *prefix) {
    const char *digits = after_prefix(word, prefix);
    int number = 0, count = 0;
    for (; digits && is_digit(digits[count]) && count < 4; count++)
        number = 10 * number + digits[count] - '0';
    return count && !digits[count] ? number : -1;
}
