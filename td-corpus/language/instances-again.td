// `!instances` sees the defs and superclasses that came since it was last asked.
class Tool;
class Saw;
def Rip : Saw;
def Mallet : Tool;
def First { list<Tool> tools = !instances<Tool>(); }
def Plane : Tool;
def Second { list<Tool> tools = !instances<Tool>(); }
def Third { list<Saw> saws = !instances<Saw>(); list<Tool> tools = !instances<Tool>("^P"); }
class Saw : Tool;
def Fourth { list<Tool> tools = !instances<Tool>(); }
