/* Adds the two numbers at the start of one file, and writes the sum to another. */
#include <stdio.h>

int main(int argc, char **argv) {
	long a, b;
	if (argc != 3) return 2;
	FILE *in = fopen(argv[1], "r"), *out = fopen(argv[2], "w");
	if (!in || !out || fscanf(in, "%ld %ld", &a, &b) != 2) return 1;
	fprintf(out, "%ld\n", a + b);
	return 0;
}
