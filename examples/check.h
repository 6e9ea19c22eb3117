/* The examples' way with failures. A real program would free what it holds, and go on. */
#ifndef EXAMPLES_CHECK_H
#define EXAMPLES_CHECK_H

#include <stdio.h>
#include <stdlib.h>

#include <webarc/webarc.h>

/* Returns 0 at the end of rows or bytes, and ends the program on a failure. */
static inline int check(webarc_status status)
{
    if (status < WEBARC_OK) {
        fprintf(stderr, "%s\n", webarc_error_message());
        exit(EXIT_FAILURE);
    }
    return status == WEBARC_OK;
}

#endif
