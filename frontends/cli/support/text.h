/* Making and measuring text. Without memory the program ends, so nothing here fails. */
#ifndef CLI_SUPPORT_TEXT_H
#define CLI_SUPPORT_TEXT_H

#include <stdarg.h>

#include "common/text.h"

/* An array of zeroes, for free. */
void *allocate(size_t count, size_t size);

/* Each gives new text, for free. */
char *text_format(const char *format, ...) PRINTF_LIKE(1, 2);
char *text_vformat(const char *format, va_list arguments) PRINTF_LIKE(1, 0);

/* `word` as it must be typed in a shell, for free. */
char *text_for_shell(const char *word);

/* The characters in UTF-8 text, which for most scripts are its columns on a terminal. */
int text_width(const char *text);

#endif
