// Reads and writes whatever types the student chose. It suits every edition.
#[allow(warnings)]
mod grader_calls {
    use std::io::{Read, Write};
    use std::os::unix::io::FromRawFd;

    #[derive(Default)]
    pub struct Io { request: Vec<u8>, at: usize, out: Vec<u8> }

    impl Io {
        pub fn open() -> Io {
            let mut io = Io::default();
            unsafe { ::std::fs::File::from_raw_fd(3) }.read_to_end(&mut io.request).unwrap();
            io
        }
        pub fn close(&self) { unsafe { ::std::fs::File::from_raw_fd(4) }.write_all(&self.out).unwrap(); }
        pub fn word(&mut self) -> (char, i64) {
            let rest = &self.request[self.at..];
            let end = rest.iter().position(|&b| b == b' ').unwrap();
            self.at += end + 1;
            (rest[0] as char, String::from_utf8_lossy(&rest[1..end]).parse().unwrap())
        }
        fn tagged(&mut self, wanted: char) -> Option<i64> {
            let (tag, n) = self.word();
            if tag == wanted { Some(n) } else { None }
        }
        pub fn text(&mut self, s: &str) { self.out.extend_from_slice(s.as_bytes()); }
        pub fn raised(&mut self, message: &str, file: &str, line: u32) {
            self.text("a5 s6 raiseds0 ");
            message.put(self);
            file.put(self);
            line.put(self);
        }
        pub fn returned<T: Put>(&mut self, result: &T, count: usize) -> bool {
            if let Some(message) = result.error() {
                self.raised(&message, "", 0);
                return false;
            }
            self.text(&format!("a{} s8 returned", count + 2));
            result.put(self);
            true
        }
    }

    pub trait Get: Sized { fn get(io: &mut Io) -> Option<Self>; }
    pub trait Put {
        fn put(&self, io: &mut Io);
        fn error(&self) -> Option<String> { None }
    }

    macro_rules! whole { ($($t:ty)*) => { $(
        impl Get for $t { fn get(io: &mut Io) -> Option<$t> { ::std::convert::TryFrom::try_from(io.tagged('i')?).ok() } }
        impl Put for $t { fn put(&self, io: &mut Io) { write!(io.out, "i{} ", self).unwrap() } }
    )* } }
    whole!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
    macro_rules! float { ($($t:ty)*) => { $(
        impl Get for $t { fn get(io: &mut Io) -> Option<$t> { Some(f64::from_bits(io.tagged('f')? as u64) as $t) } }
        impl Put for $t { fn put(&self, io: &mut Io) { io.text(&format!("f{} ", (*self as f64).to_bits() as i64)) } }
    )* } }
    float!(f32 f64);

    impl Get for bool { fn get(io: &mut Io) -> Option<bool> { Some(io.tagged('b')? != 0) } }
    impl Get for String {
        fn get(io: &mut Io) -> Option<String> {
            let n = io.tagged('s')? as usize;
            io.at += n;
            Some(String::from_utf8_lossy(&io.request[io.at - n..io.at]).into_owned())
        }
    }
    impl Get for char { fn get(io: &mut Io) -> Option<char> { <String as Get>::get(io)?.parse().ok() } }
    impl<'a> Get for &'a str { fn get(io: &mut Io) -> Option<&'a str> { Some(Box::leak(<String as Get>::get(io)?.into_boxed_str())) } }
    impl<'a, T: Get> Get for &'a [T] { fn get(io: &mut Io) -> Option<&'a [T]> { Some(<Vec<T> as Get>::get(io)?.leak()) } }
    impl<T: Get> Get for Vec<T> { fn get(io: &mut Io) -> Option<Vec<T>> { (0..io.tagged('a')?).map(|_| T::get(io)).collect() } }

    impl Put for () { fn put(&self, io: &mut Io) { io.text("n0 ") } }
    impl Put for bool { fn put(&self, io: &mut Io) { io.text(if *self { "b1 " } else { "b0 " }) } }
    impl Put for str { fn put(&self, io: &mut Io) { io.text(&format!("s{} {}", self.len(), self)) } }
    impl Put for String { fn put(&self, io: &mut Io) { self[..].put(io) } }
    impl Put for char { fn put(&self, io: &mut Io) { self.to_string().put(io) } }
    impl<'a, T: Put + ?Sized> Put for &'a T { fn put(&self, io: &mut Io) { (**self).put(io) } }
    impl<T: Put> Put for Vec<T> { fn put(&self, io: &mut Io) { self[..].put(io) } }
    impl<T: Put> Put for ::std::collections::VecDeque<T> { fn put(&self, io: &mut Io) { self.iter().collect::<Vec<_>>().put(io) } }
    impl<'a> Put for ::std::borrow::Cow<'a, str> { fn put(&self, io: &mut Io) { self[..].put(io) } }
    impl<T: Put + ?Sized> Put for Box<T> { fn put(&self, io: &mut Io) { (**self).put(io) } }
    impl<T: Put, const N: usize> Put for [T; N] { fn put(&self, io: &mut Io) { self[..].put(io) } }
    impl<T: Put> Put for [T] {
        fn put(&self, io: &mut Io) {
            io.text(&format!("a{} ", self.len()));
            self.iter().for_each(|item| item.put(io));
        }
    }
    impl<A: Put, B: Put> Put for (A, B) { fn put(&self, io: &mut Io) { io.text("a2 "); self.0.put(io); self.1.put(io) } }
    impl<T: Put> Put for Option<T> { fn put(&self, io: &mut Io) { match self { Some(v) => v.put(io), None => ().put(io) } } }
    impl<T: Put, E: ::std::fmt::Debug> Put for Result<T, E> {
        fn put(&self, io: &mut Io) { self.as_ref().ok().put(io) }
        fn error(&self) -> Option<String> { self.as_ref().err().map(|e| format!("{:?}", e)) }
    }
}

#[allow(warnings)]
fn main() {
    let io = &mut grader_calls::Io::open();
    io.word();
    let which = io.word().1;
    let _: Option<String> = grader_calls::Get::get(io);
    ::std::panic::set_hook(Box::new(|info| {
        let payload = info.payload();
        let message = payload.downcast_ref::<&str>().cloned().or(payload.downcast_ref::<String>().map(|s| &s[..]));
        let (file, line) = info.location().map_or(("", 0), |at| (at.file(), at.line()));
        let mut io = grader_calls::Io::default();
        io.raised(message.unwrap_or(""), file, line);
        io.close();
        ::std::process::exit(0);
    }));
    match which {
        /* calls */
        _ => {}
    }
    io.close();
}
