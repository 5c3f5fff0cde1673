// Percent off. The shop sets this when it opens.
module.exports = { <<offer>>: 0 };
