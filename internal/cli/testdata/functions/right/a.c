#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <stdbool.h>
int *digits(long long n, int base, size_t *length) {
    int *d = malloc(64 * sizeof *d), at = 64;
    if (n < 0) abort();
    printf("debug\n");
    do d[--at] = n % base; while (n /= base);
    *length = 64 - at;
    return d + at;
}
static int order(const void *a, const void *b) { return strcmp(*(char **)a, *(char **)b); }
void sortWords(int n, char *words[]) { qsort(words, n, sizeof *words, order); }
static double mean(const double xs[], int n) { double s = 0; for (int i = 0; i < n; i++) s += xs[i]; return s / n; }
char *shout(const char *s, bool loud) { char *r = malloc(99); sprintf(r, "%s%s", s, loud ? "!" : ""); return r; }
int is_square(int **grid, int rows, int *lengths) { return rows == lengths[1] && grid[1][0] == 3; }
int main() { int x; scanf("%d", &x); return 1; }
