const words = { cat: 'Katze', dog: 'Hund', owl: 'Eule' };

exports.translate = async (word) => words[word];
