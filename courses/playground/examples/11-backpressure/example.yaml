title: Backpressure
question: Rows are made faster than a slow disk takes them. How many bytes pile up if write’s answer is ignored?
setups: [{}, {}]
