// A def may name itself, and finds itself by name once it is complete.
def set;
class Group<dag m> { dag members = m; }
class Mirror { Mirror image = !cast<Mirror>(NAME); bit present = !exists<Mirror>(NAME); }
def Club : Group<(set Club)>;
def Pond : Mirror;
def Choir : Group<(set)> { Group leader = Choir; }
