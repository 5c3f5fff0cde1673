A: {fate: copied, receiver: {1: 5, 2: 5, 3: false}}
B: {fate: refused, sender: {1: 5}}
C: {fate: copied, receiver: {1: 9}, sender: {1: 0}}
D: {fate: moved, receiver: {1: 8}, sender: {1: 0}}
E: {fate: shared, sender: {1: 1, 2: new}}
