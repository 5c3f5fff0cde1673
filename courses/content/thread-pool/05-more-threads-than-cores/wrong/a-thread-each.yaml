A: {callback: <<load.ms>>}
B: {callback: <<load.ms>>}
C: {callback: <<load.ms>>}
D: {callback: <<load.ms>>}
E: {callback: <<load.ms>>}
F: {callback: <<load.ms>>}
smallest-pool: 6
