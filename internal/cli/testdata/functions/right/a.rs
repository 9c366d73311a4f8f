struct Solution;
impl Solution {
    pub fn digits(mut n: i64, base: u32) -> Vec<i64> {
        assert!(n >= 0);
        let mut d = vec![];
        while n > 0 { d.insert(0, n % base as i64); n /= base as i64; }
        d
    }
}
fn sort_words(words: &mut [String]) { words.sort() }
fn mean(xs: Vec<f64>) -> f64 { xs.iter().sum::<f64>() / xs.len() as f64 }
fn shout<'a>(s: &'a str, _loud: bool) -> String { format!("{}!", s) }
fn is_square(grid: &Vec<Vec<i32>>) -> bool { grid.len() == grid[0].len() }
fn main() { println!("scratch"); }
