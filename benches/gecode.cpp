// Reads a contest file of 10x10 boards, and prints how many solutions Gecode finds for each, up to a limit.
#include <array>
#include <cstdio>
#include <cstdlib>
#include <gecode/int.hh>
#include <gecode/search.hh>
#include <memory>

constexpr int side = 10;
using Squares = std::array<int, side * side>;

class Pinemi : public Gecode::Space {
  Gecode::IntVarArray blanks;

public:
  explicit Pinemi(const Squares& squares) {
    Gecode::IntVarArgs all, rows[side], cols[side];
    std::array<Gecode::IntVar, side * side> strokes;
    for (int at = 0; at < side * side; at++) {
      if (squares[at] >= 0) continue;
      strokes[at] = Gecode::IntVar(*this, 1, 3);
      for (auto* group : {&all, &rows[at / side], &cols[at % side]}) *group << strokes[at];
    }
    for (int line = 0; line < side; line++) {
      linear(*this, rows[line], Gecode::IRT_EQ, side);
      linear(*this, cols[line], Gecode::IRT_EQ, side);
    }
    for (int at = 0; at < side * side; at++) {
      if (squares[at] < 0) continue;
      Gecode::IntVarArgs around;
      for (int step = 0; step < 9; step++) {
        const unsigned row = at / side + step / 3 - 1, col = at % side + step % 3 - 1;
        if (row < side && col < side && squares[row * side + col] < 0) around << strokes[row * side + col];
      }
      linear(*this, around, Gecode::IRT_EQ, squares[at]);
    }
    blanks = Gecode::IntVarArray(*this, all);
    branch(*this, blanks, Gecode::INT_VAR_AFC_SIZE_MAX(), Gecode::INT_VAL_MIN());
  }

  Pinemi(Pinemi& original) : Space(original) { blanks.update(*this, original.blanks); }

  Space* copy() override { return new Pinemi(*this); }
};

static int read_number() {
  int number;
  if (std::scanf("%d", &number) != 1) std::exit(2);
  return number;
}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  const int limit = std::atoi(argv[1]);
  for (int left = read_number(); left > 0; left--) {
    read_number();  // The label.
    Squares squares;
    for (int& square : squares) square = read_number();
    Pinemi board(squares);
    Gecode::DFS<Pinemi> solutions(&board);
    int count = 0;
    while (count < limit && std::unique_ptr<Pinemi>(solutions.next())) count++;
    std::printf("%d\n", count);
  }
}
