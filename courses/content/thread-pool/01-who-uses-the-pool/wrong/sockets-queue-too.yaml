1:
  - "`fs.promises.readFile('a.txt')`"
  - "`dns.lookup('example.com', callback)`"
  - "`zlib.gzip(data, callback)`"
  - "`dns.resolve4('example.com', callback)`"
  - "`socket.write(data)`"
