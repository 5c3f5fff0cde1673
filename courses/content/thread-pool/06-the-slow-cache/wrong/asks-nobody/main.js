exports.createClient = async () => async (key) => `value of ${key}`;
