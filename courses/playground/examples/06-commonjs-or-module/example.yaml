title: CommonJS or ES module
question: The same three lines, loaded in two ways. Why does the order change?
setups:
  - modules: commonjs
  - modules: module
