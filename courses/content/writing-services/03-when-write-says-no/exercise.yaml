kind: predict-output
title: When write says no
topic: services
difficulty: 2
parameters:
  s:
    - {mark: 100, size: 40, two: 80, three: 120, four: 160}
    - {mark: 90, size: 30, two: 60, three: 90, four: 120}
    - {mark: 60, size: 35, two: 70, three: 105, four: 140}
    - {mark: 50, size: 25, two: 50, three: 75, four: 100}
    - {mark: 120, size: 45, two: 90, three: 135, four: 180}
    - {mark: 40, size: 15, two: 30, three: 45, four: 60}
    - {mark: 80, size: 50, two: 100, three: 150, four: 200}
    - {mark: 60, size: 20, two: 40, three: 60, four: 80}
hints:
  - "`writableLength` counts every byte that has not been finished, including the chunk that is being written."
  - "`write` returns `false` once that count has reached the mark. Does it keep the chunk all the same?"
  - No chunk is finished during the `for` loop. `drain` fires once, when nothing at all is left.
wrong:
  always-true.txt:
    why: It expects `write` to say yes whenever it takes the chunk.
    told: is the first impossible one
  refuses-chunks.txt:
    why: It expects a full stream to refuse the last chunk.
    told: is the first impossible one
