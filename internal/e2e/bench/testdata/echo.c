#include <stdio.h>

int main(void) {
	for (long n = 1; n != 0 && scanf("%ld", &n) == 1; fflush(stdout)) printf("%ld\n", n);
	return 0;
}
