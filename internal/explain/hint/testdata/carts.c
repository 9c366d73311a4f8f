/* Two carts by iterative deepening over bit sets. The test defines MISTAKES. */
#include <stdio.h>

enum {
    TRADE = 1 << 0, SHARE = 1 << 1, NO_FOLLOW = 1 << 2, VANISH = 1 << 3, TOGETHER = 1 << 4, FREE_START = 1 << 5,
    NO_WALLS = 1 << 6, ONE_WAY = 1 << 7, TRADE_IN_ROW = 1 << 8, RED_NO_FOLLOW = 1 << 9, RED_FREE_START = 1 << 10,
    GOAL_IS_WALL = 1 << 11, NEVER_UP = 1 << 12, ONE_MORE = 1 << 13, MINUS_ONE = 1 << 14, ZERO = 1 << 15, SILENT = 1 << 16,
};
#define HAS(mistake) ((MISTAKES) & (mistake))

static const int step[4] = {1, -1, 6, -6}; /* on a board with a rim */
static unsigned long long open_cells;
static int at[6];

static int may_enter(int cell, unsigned long long trail, int other_goal) {
    return (open_cells & ~trail) >> cell & 1 && !(HAS(GOAL_IS_WALL) && cell == other_goal);
}

static int within(int turns, int red, int blue, unsigned long long reds, unsigned long long blues) {
    int red_home = red == at[3], blue_home = blue == at[4];
    if (red_home && blue_home) return 1;
    if (turns == 0 || (HAS(TOGETHER) && (red_home || blue_home))) return 0;
    int ways = HAS(NEVER_UP) ? 3 : 4;
    for (int i = 0; i < (red_home ? 1 : ways); i++) {
        int r = red_home ? red : red + step[i];
        if (!red_home && !may_enter(r, reds, at[4])) continue;
        for (int j = 0; j < (blue_home ? 1 : ways); j++) {
            int b = blue_home ? blue : blue + step[j], parked = red_home || blue_home;
            if (!blue_home && !may_enter(b, blues, at[3])) continue;
            if (r == b && !(parked ? HAS(VANISH) : HAS(SHARE))) continue;
            if (r == blue && b == red && !HAS(TRADE) && !(HAS(TRADE_IN_ROW) && i < 2)) continue;
            if ((r == blue && HAS(NO_FOLLOW | RED_NO_FOLLOW)) || (b == red && HAS(NO_FOLLOW))) continue;
            if (HAS(ONE_WAY) && !parked && i != j) continue;
            if (within(turns - 1, r, b, reds | 1ULL << r, blues | 1ULL << b)) return 1;
        }
    }
    return 0;
}

int main(void) {
    int n, m, value, turns = 1;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    for (int i = 0; i < n * m && scanf("%d", &value) == 1; i++) {
        at[value] = (i / m + 1) * 6 + i % m + 1;
        if (value != 5 || HAS(NO_WALLS)) open_cells |= 1ULL << at[value];
    }
    unsigned long long reds = HAS(FREE_START | RED_FREE_START) ? 0 : 1ULL << at[1], blues = HAS(FREE_START) ? 0 : 1ULL << at[2];
    if (HAS(ZERO) || !within(17, at[1], at[2], reds, blues)) turns = HAS(MINUS_ONE) ? -1 : 0;
    while (turns > 0 && !within(turns, at[1], at[2], reds, blues)) turns++;
    if (!HAS(SILENT)) printf("%d \r\n", turns + (HAS(ONE_MORE) && turns > 0));
    return 0;
}
