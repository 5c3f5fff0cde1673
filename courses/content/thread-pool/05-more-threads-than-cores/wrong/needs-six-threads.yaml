A: {callback: <<load.all>>}
B: {callback: <<load.all>>}
C: {callback: <<load.all>>}
D: {callback: <<load.all>>}
E: {callback: <<load.all>>}
F: {callback: <<load.all>>}
smallest-pool: 6
