"""The coach: a finished deal's winning chances and mistakes, judged by what one seat could see at the time."""
