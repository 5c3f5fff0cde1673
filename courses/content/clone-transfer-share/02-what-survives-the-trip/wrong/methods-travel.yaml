A: {fate: copied, receiver: {1: true, 2: 2, 3: true}}
B: {fate: copied, receiver: {1: 3, 2: Room, 3: function}}
C: {fate: copied, receiver: {1: true, 2: full, 3: undefined}}
D: {fate: refused, receiver: {1: nothing}}
