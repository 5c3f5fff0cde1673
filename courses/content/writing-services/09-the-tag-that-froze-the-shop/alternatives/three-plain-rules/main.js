exports.isTag = (text) =>
  /^[a-z0-9-]+$/.test(text) && !text.startsWith('-') && !text.includes('--');
