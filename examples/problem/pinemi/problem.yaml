name: Pinemi
uuid: 1a46515d-38ca-4b3e-abf0-3f77947a2b49
source: After "Pinemi Puzzles", ICPC Greater New York 2018
license: unknown
validation: custom
