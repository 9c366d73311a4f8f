// Reads and writes whatever types the student chose. It is C++11.
// The names that the calls use start with grader, as a student's macro may be named get or put.
#include <cxxabi.h>
#include <exception>
#include <new>
#include <type_traits>
#include <typeinfo>

namespace {  // each source file has its own
namespace grader {
template <class T> using Plain = typename std::remove_cv<typename std::remove_reference<T>::type>::type;
template <bool Condition> using If = typename std::enable_if<Condition>::type;
template <class T> using IsText = std::is_same<typename T::value_type, char>;
struct Unfit {};
struct Unserved {};
// An argument that converts to its base picks the overload of the highest rank that applies.
template <int N> struct Rank : Rank<N - 1> {};
template <> struct Rank<0> {};

template <class T> void grader_get(T &value);
template <class T> void grader_give(const T &value);

template <class T> void read(T &, Rank<0>) { throw Unserved(); }
template <class T> If<std::is_arithmetic<T>::value> read(T &value, Rank<1>) {
    long n = grader_number();
    if (grader_tag == 's' && n == 1 && sizeof value == 1) n = grader_byte();
    else if (grader_tag == 's' || grader_tag == 'a') throw Unfit();
    value = grader_tag == 'f' ? static_cast<T>(grader_as_float(n)) : static_cast<T>(n);
}
template <class T> auto read(T &list, Rank<2>) -> decltype(list.push_back(typename T::value_type())) {
    long n = grader_number();
    if (grader_tag != 'a') throw Unfit();
    for (; n > 0; n--) {
        typename T::value_type item{};
        grader_get(item);
        list.push_back(item);
    }
}
template <class T> auto read(T &text, Rank<3>) -> decltype(text.substr(0), If<IsText<T>::value>()) {
    long n = grader_number();
    if (grader_tag != 's') throw Unfit();
    text = T(grader_chars(n), static_cast<unsigned long>(n));
}

template <class T> void write(const T &, Rank<0>) { throw Unserved(); }
template <class T> If<std::is_arithmetic<T>::value> write(const T &value, Rank<1>) {
    if (std::is_floating_point<T>::value) return grader_put_float(static_cast<double>(value));
    if (!std::is_same<T, char>::value) return grader_put(std::is_same<T, bool>::value ? 'b' : 'i', static_cast<long>(value));
    grader_put('s', 1);
    grader_put_byte(static_cast<char>(value));
}
template <class T> auto write(const T &list, Rank<2>) -> decltype(list.size(), list.begin(), void()) {
    grader_put('a', static_cast<long>(list.size()));
    for (const typename T::value_type &item : list) grader_give(item);
}
template <class T> auto write(const T &maybe, Rank<2>) -> decltype(maybe.has_value(), *maybe, void()) {
    if (maybe.has_value()) return grader_give(*maybe);
    grader_put('n', 0);
}
template <class T> auto write(const T &pair, Rank<2>) -> decltype(pair.first, pair.second, void()) {
    grader_put('a', 2);
    grader_give(pair.first);
    grader_give(pair.second);
}
template <class T> auto write(const T &text, Rank<3>) -> decltype(text.substr(0), If<IsText<T>::value>()) {
    grader_put('s', static_cast<long>(text.size()));
    for (char c : text) grader_put_byte(c);
}
template <class T> If<std::is_convertible<T, const char *>::value> write(const T &text, Rank<4>) { grader_put_string(text); }

template <class T> void grader_get(T &value) { grader::read(value, Rank<4>()); }
template <class T> void grader_give(const T &value) { grader::write(value, Rank<4>()); }

// How the C++ ABI lays out the type of a class with one base, and with several.
struct OneBase { const void *table, *name; const std::type_info *base; };
struct Bases { const void *table, *name; unsigned flags, count; };
struct Base { const std::type_info *type; long flags; };

// Adds the name of a type, and then those of its bases.
inline void addNames(const std::type_info *type, char *&at, const char *end) {
    char *plain = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr), *start = at;
    for (const char *letter = plain ? plain : type->name(); *letter && *letter != '<' && at < end; letter++) {
        *at++ = *letter;
        if (*letter == ':') at = start;
    }
    if (at < end) *at++ = ' ';
    __builtin_free(plain);
#ifdef __GXX_RTTI
    const void *layout = type;
    if (__builtin_strstr(typeid(*type).name(), "__si_class")) {
        addNames(static_cast<const OneBase *>(layout)->base, at, end);
    } else if (__builtin_strstr(typeid(*type).name(), "__vmi_class")) {
        const Bases *bases = static_cast<const Bases *>(layout);
        for (unsigned i = 0; i < bases->count; i++) addNames(reinterpret_cast<const Base *>(bases + 1)[i].type, at, end);
    }
#endif
}

inline void raised(const char *message) {
    static char names[1000];
    char *at = names;
    addNames(abi::__cxa_current_exception_type(), at, names + sizeof names - 1);
    grader_text("a3 s6 raised");
    grader_put_string(names);
    grader_put_string(message);
}
}  // namespace grader
}  // namespace

static void grader_guarded(long which) {
    try {
        grader_call(which);
    } catch (const grader::Unfit &) {
        grader_text("a2 s5 unfit");
        grader_put_string("a parameter has another type than the signature");
    } catch (const grader::Unserved &) {
        grader_used = grader_written = 0;  // the reply starts again
        grader_text("a2 s8 unserved");
        grader_put_string("use the types of the signature");
    } catch (const std::bad_alloc &) {
        throw;
    } catch (const std::exception &error) {
        grader::raised(error.what());
    } catch (const char *message) {
        grader::raised(message);
    } catch (...) {
        grader::raised("");
    }
}
