def A;
/* outer /* inner */
//~ 1: error: this comment is never closed
//~ 1: help: comments nest
def B;
