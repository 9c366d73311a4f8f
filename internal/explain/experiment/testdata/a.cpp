#include <iostream>
#include <vector>
using namespace std;
int main() {
    int n, sum = 0;
    cin >> n;
    vector<int> xs(n);
    for (int i = 0; i < n; i++) {
        cin >> xs[i];
        sum += xs[i];
    }
    int best = xs[0];
    for (int i = 1; i < n - 1; i++)
        if (xs[i] > best) best = xs[i];
    cout << best << " " << sum << endl;
}
