/* What a script can rely on in the commands, for pkgconfig/api/surface.py. */
#ifndef CLI_MANUAL_SURFACE_H
#define CLI_MANUAL_SURFACE_H

/* A line for each command, and for each of its operands and flags. */
void print_surface(void);

#endif
