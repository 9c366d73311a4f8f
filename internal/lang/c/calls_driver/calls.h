/* Reads a request and writes a reply. It is C89 and includes no header, so that it
   suits a course's flags and takes no name from the student. */
/* A helper of the student's may have served only their main, which is taken out. */
#pragma GCC diagnostic ignored "-Wunused-function"
#define GRADER_NAME_IN(prefix, name) #prefix name
#define GRADER_NAME(prefix, name) GRADER_NAME_IN(prefix, name)
#define GRADER_HELPER __attribute__((unused)) static
long grader_pread(int, void *, unsigned long, long) __asm__(GRADER_NAME(__USER_LABEL_PREFIX__, "pread"));
long grader_pwrite(int, const void *, unsigned long, long) __asm__(GRADER_NAME(__USER_LABEL_PREFIX__, "pwrite"));

static char grader_in[1 << 12], grader_out[1 << 12];
static long grader_at, grader_held, grader_taken, grader_used, grader_written;
static char grader_tag;
GRADER_HELPER long grader_i[2], grader_count; /* the indexes of loops, and the number of arguments */

static char grader_byte(void) {
    if (grader_at == grader_held) {
        grader_held = grader_pread(3, grader_in, sizeof grader_in, grader_taken);
        grader_at = 0;
        if (grader_held <= 0) __builtin_abort();
        grader_taken += grader_held;
    }
    return grader_in[grader_at++];
}

static long grader_number(void) {
    unsigned long n = 0;
    int negative = 0;
    char c;
    grader_tag = grader_byte();
    while ((c = grader_byte()) != ' ') {
        if (c == '-') negative = 1;
        else n = n * 10 + (unsigned long)(c - '0');
    }
    return (long)(negative ? 0 - n : n);
}

/* Arrays have their exact size, so that a memory check sees a step past the end. */
static void *grader_array(long count, unsigned long size) {
    static void **kept;
    void **link = (void **)__builtin_malloc(2 * sizeof(void *));
    link[0] = kept;
    link[1] = __builtin_calloc(count ? (unsigned long)count : 1, size);
    kept = link;
    return link[1];
}

GRADER_HELPER long *grader_numbers(long n) {
    long *numbers = (long *)grader_array(n, sizeof *numbers), i;
    for (i = 0; i < n; i++) numbers[i] = grader_number();
    return numbers;
}

static char *grader_chars(long n) {
    char *s = (char *)grader_array(n + 1, 1);
    long i;
    for (i = 0; i < n; i++) s[i] = grader_byte();
    return s;
}

static char *grader_string(void) { return grader_chars(grader_number()); }

GRADER_HELPER double grader_as_float(long bits) {
    double f;
    __builtin_memcpy(&f, &bits, sizeof f);
    return f;
}

GRADER_HELPER double grader_float(void) { return grader_as_float(grader_number()); }

/* Lays rows end to end, each width items long, and points them at their new places. Strings come with no lengths. */
GRADER_HELPER void *grader_flatten(void **rows, long count, const long *lengths, long width, unsigned long size) {
    char *block = (char *)grader_array(count * width, size);
    long i, length;
    for (i = 0; i < count; i++) {
        length = lengths ? lengths[i] : (long)__builtin_strlen((char *)rows[i]);
        rows[i] = __builtin_memcpy(block + (unsigned long)(i * width) * size, rows[i], (unsigned long)(length < width ? length : width) * size);
    }
    return block;
}

static void grader_flush(void) {
    grader_written += grader_pwrite(4, grader_out, (unsigned long)grader_used, grader_written);
    grader_used = 0;
}

static void grader_put_byte(char c) {
    if (grader_used == (long)sizeof grader_out) grader_flush();
    grader_out[grader_used++] = c;
}

static void grader_text(const char *s) {
    while (*s) grader_put_byte(*s++);
}

static void grader_put(char tag, long n) {
    char digits[24];
    int count = 0;
    unsigned long rest = n < 0 ? 0 - (unsigned long)n : (unsigned long)n;
    grader_put_byte(tag);
    if (n < 0) grader_put_byte('-');
    do digits[count++] = (char)('0' + rest % 10); while (rest /= 10);
    while (count) grader_put_byte(digits[--count]);
    grader_put_byte(' ');
}

static void grader_put_string(const char *s) {
    long n = 0;
    while (s && s[n]) n++;
    grader_put(s ? 's' : 'n', n);
    if (s) grader_text(s);
}

GRADER_HELPER void grader_put_float(double f) {
    long bits;
    __builtin_memcpy(&bits, &f, sizeof f);
    grader_put('f', bits);
}

GRADER_HELPER void grader_returned(long arguments) {
    grader_put('a', 2 + arguments);
    grader_put_string("returned");
}

static void grader_call(long which);
#ifdef __cplusplus
static void grader_guarded(long which);
#else
#define grader_guarded grader_call
#endif

static void grader_serve(void) {
    long which;
    grader_count = grader_number() - 2;
    which = grader_number();
    grader_string();
    grader_guarded(which);
    grader_flush();
}
