1: <<near.delay>>
