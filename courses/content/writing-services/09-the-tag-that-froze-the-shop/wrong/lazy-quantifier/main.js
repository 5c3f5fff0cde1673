const TAG = /^(?:[a-z0-9]+?-?)+?$/;

exports.isTag = (text) => TAG.test(text);
