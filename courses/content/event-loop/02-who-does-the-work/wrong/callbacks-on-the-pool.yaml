4: Four slow JavaScript functions, each in the callback of an `fs.readFile`
