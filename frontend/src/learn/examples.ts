export interface Example {
  title: string;
  task: string;
  fen: string;
}

export const examples: Example[] = [
  { title: "King and queen", task: "White mates in 1", fen: "8/5K1k/8/8/8/8/8/6Q1 w - - 0 1" },
  { title: "Two rooks", task: "White mates in 1", fen: "8/8/8/8/k7/8/1R3K2/1R6 w - - 0 1" },
  { title: "Queen and rook", task: "White mates in 1", fen: "1Q6/8/8/2R3K1/8/8/8/k7 w - - 0 1" },
  { title: "Out of check", task: "Black defends", fen: "6k1/r4Qpp/8/8/8/4K3/8/8 b - - 0 1" },
  { title: "Closing the door", task: "White mates in 2", fen: "3Q4/8/8/2R3K1/8/8/k7/8 w - - 0 1" },
  { title: "King on the edge", task: "White mates in 2", fen: "8/8/8/8/8/7k/4KR2/6R1 w - - 0 1" },
  { title: "Two knights", task: "Black mates in 2", fen: "3K2R1/n3r3/5P1P/8/n7/pp6/kp6/3Q4 b - - 0 1" },
];
