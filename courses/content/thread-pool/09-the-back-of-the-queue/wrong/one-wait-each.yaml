G: {start: <<hash.ms>>, callback: <<hash.ms>>}
H: {start: <<hash.ms>>, callback: <<hash.ms>>}
I: {start: <<hash.ms>>, callback: <<hash.ms>>}
