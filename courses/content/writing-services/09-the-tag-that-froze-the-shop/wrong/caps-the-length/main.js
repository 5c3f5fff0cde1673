const TAG = /^([a-z0-9]+-?)+$/;

exports.isTag = (text) => text.length <= 12 && TAG.test(text);
