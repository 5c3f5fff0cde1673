A: {fate: copied, receiver: {1: 10000000}, sender: {1: 10000000, 2: <<level>>}}
B: {fate: moved, receiver: {1: 10000000, 2: <<level>>}, sender: {1: 10000000, 2: <<level>>, 3: 4}}
