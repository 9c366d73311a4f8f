#include <stdio.h>
int main(int argc, char **argv) {
    int n, sum = 0, xs[100];
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &xs[i]);
        sum += xs[i];
    }
    int best = xs[0];
    for (int i = 1; i < n - 1; i++)
        if (xs[i] > best) best = xs[i];
    printf("%d %d\n", best, sum);
    return argc - 1;
}
