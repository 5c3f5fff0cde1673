// Key pairs come as KeyObjects, or as PEM or DER if an encoding is given.
const { generateKeyPair, generateKeyPairSync, KeyObject } = require('node:crypto');
const { promisify } = require('node:util');

const heading = (pem) => pem.split('\n')[0];
for (const [type, options] of [['ed25519'], ['x448'], ['ec', { namedCurve: 'P-256' }], ['rsa', { modulusLength: 512 }]]) {
  const { publicKey, privateKey } = generateKeyPairSync(type, options);
  console.log(publicKey.asymmetricKeyType, privateKey.asymmetricKeyDetails, publicKey instanceof KeyObject);
  const der = publicKey.export({ type: 'spki', format: 'der' });
  console.log(der.length, der.subarray(0, 10), heading(privateKey.export({ type: 'pkcs8', format: 'pem' })));
  try {
    console.log(heading(privateKey.export({ type: 'sec1', format: 'pem' })));
  } catch (err) {
    console.log(err.code, err.message);
  }
}

const options = {
  modulusLength: 2048,
  publicKeyEncoding: { type: 'spki', format: 'pem' },
  privateKeyEncoding: { type: 'pkcs1', format: 'pem' },
};
generateKeyPair('rsa', options, async (err, publicKey, privateKey) => {
  console.log(err, publicKey.length, heading(publicKey), heading(privateKey));
  const second = await promisify(generateKeyPair)('rsa', options);
  console.log(Object.keys(second), second.publicKey === publicKey);
});
