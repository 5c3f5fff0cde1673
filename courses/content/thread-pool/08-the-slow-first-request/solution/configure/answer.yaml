env:
  UV_THREADPOOL_SIZE: <<keys.enough>>
