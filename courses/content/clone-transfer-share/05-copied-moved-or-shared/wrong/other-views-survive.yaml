A: {fate: copied, receiver: {1: <<slice>>, 2: <<size>>}, sender: {1: <<first>>}}
B: {fate: moved, receiver: {1: <<first>>}, sender: {1: 0, 2: <<slice>>}
}
C: {fate: shared, sender: {1: 1<<first>>}}
D: {fate: copied, receiver: {1: 7, 2: undefined}}
E: {fate: refused, sender: {1: <<size>>}}
