module.exports = class Invoice {
  constructor(lines) {
    this.lines = lines;
    this.tax = 0;
  }

  subtotal() {
    return this.lines.reduce((sum, line) => sum + line.price * line.count, 0);
  }
};
