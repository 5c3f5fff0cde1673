A: {fate: copied, receiver: {1: <<slice>>, 2: <<slice>>}, sender: {1: <<first>>}}
B: {fate: moved, receiver: {1: <<first>>}, sender: {1: 0, 2: 0}}
C: {fate: shared, sender: {1: 1<<first>>}}
D: {fate: copied, receiver: {1: 7, 2: undefined}}
E: {fate: refused, sender: {1: <<size>>}}
