/* The maze with a stack of its own. The test defines MISTAKES and ORDER. */
#include <stdio.h>

enum {
    STAYS_ON_PATH = 1 << 0, REOPENED = 1 << 1, BARE_EXIT = 1 << 2, OPEN_START = 1 << 3, EARLY_NO = 1 << 4, EITHER_EDGE = 1 << 5,
    LAST_ROW = 1 << 6, BARE_START = 1 << 7, ALWAYS_YES = 1 << 8, ECHO = 1 << 9,
};
#define HAS(mistake) ((MISTAKES) & (mistake))

static int cell[90000], stack[90000], tried[90000];

int main(void) {
    int n, m, depth = 0, found = 0;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int i = 0; i < n * m; i++) {
        int c;
        while ((c = getchar_unlocked()) != EOF && c < '0') continue;
        cell[i] = c - '0';
    }
    if ((!cell[0] || HAS(OPEN_START)) && !(HAS(EARLY_NO) && cell[n * m - 1]) && !HAS(ECHO)) cell[stack[depth++] = 0] = 3;
    while (depth > 0) {
        int here = stack[depth - 1], y = here / m, x = here % m;
        if (HAS(EITHER_EDGE) ? y == n - 1 || x == m - 1 : y == n - 1 && (x == m - 1 || HAS(LAST_ROW))) {
            found = 1;
            if (HAS(BARE_EXIT)) cell[here] = 0;
            break;
        }
        char way = ORDER[tried[here]++];
        y += (way == 'D') - (way == 'U');
        x += (way == 'R') - (way == 'L');
        if (!way) cell[stack[--depth]] = HAS(STAYS_ON_PATH) ? 3 : 2;
        else if (y >= 0 && y < n && x >= 0 && x < m && !cell[y * m + x]) cell[stack[depth++] = y * m + x] = 3;
    }
    if (HAS(BARE_START) && cell[0] == 3) cell[0] = 0;
    puts(found || HAS(ALWAYS_YES) ? "YES" : "NO");
    for (int i = 0; i < n * m; i++) {
        putchar_unlocked('0' + (HAS(REOPENED) && cell[i] == 2 ? 0 : cell[i]));
        putchar_unlocked(' ');
        if (i % m == m - 1) putchar_unlocked('\n');
    }
    return 0;
}
