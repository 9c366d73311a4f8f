// A Kattis checker that compares one number.
#include <stdio.h>

int main(int argc, char **argv) {
	long want, got;
	FILE *answer = argc > 2 ? fopen(argv[2], "r") : NULL;
	if (!answer || fscanf(answer, "%ld", &want) != 1) return 1;
	return scanf("%ld", &got) == 1 && got == want ? 42 : 43;
}
