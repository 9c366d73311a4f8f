/* What programs written for Windows commonly take from <conio.h>. The keyboard is standard input. */
#pragma once
#include <stdio.h>

static inline int getch(void) { return getchar(); }
static inline int _getch(void) { return getchar(); }
static inline int getche(void) { return getchar(); }
static inline int _getche(void) { return getchar(); }
static inline void clrscr(void) {}
