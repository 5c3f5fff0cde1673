const LIMIT = <<limit>>;
const tooLarge = () => Object.assign(new Error('Body too large'), { status: 413 });

exports.readJson = async (req) => {
  const chunks = [];
  let size = 0;
  for await (const chunk of req) {
    size += chunk.toString().length;
    if (size > LIMIT) throw tooLarge();
    chunks.push(chunk);
  }
  return JSON.parse(Buffer.concat(chunks).toString());
};
