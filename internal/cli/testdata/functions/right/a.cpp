#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>
using namespace std;
class Solution {
public:
    vector<int> digits(long long n, int base) {
        if (n < 0) throw invalid_argument("negative");
        vector<int> d;
        do d.insert(d.begin(), n % base); while (n /= base);
        return d;
    }
    static string shout(const string &s, bool loud = false) { return loud ? s + "!" : s; }
};
void sort_words(vector<string> &words) { sort(words.begin(), words.end()); }
double mean(double *xs, int n) { double s = 0; for (int i = 0; i < n; i++) s += xs[i]; return s / n; }
template <typename T> bool isSquare(const vector<vector<T>> &grid) { return grid.size() == grid[0].size(); }
int main() { return 1; }
