// A Kattis interactor that asks for as many echoes as its input says.
#include <stdio.h>

int main(int argc, char **argv) {
	long rounds, got;
	FILE *input = argc > 1 ? fopen(argv[1], "r") : NULL;
	if (!input || fscanf(input, "%ld", &rounds) != 1) return 1;
	for (; rounds >= 0; rounds--) {
		printf("%ld\n", rounds);
		fflush(stdout);
		if (scanf("%ld", &got) != 1 || got != rounds) return 43;
	}
	return 42;
}
