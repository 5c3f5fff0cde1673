<<keys.read>>: {start: 5, callback: 5}
