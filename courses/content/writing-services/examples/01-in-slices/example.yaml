title: In slices
question: Both versions await between slices. In which does the timer get in?
setups: [{}, {}]
