(n for n in "ab").sned(None)
