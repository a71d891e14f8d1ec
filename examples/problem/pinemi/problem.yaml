name: Pinemi
source: After "Pinemi Puzzles", ICPC Greater New York 2018
license: unknown
validation: custom
