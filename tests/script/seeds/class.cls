VERSION 1.0 CLASS
BEGIN
  MultiUse = -1
END
Attribute VB_Name = "Box"
Class Box
    Private items(2), held As New Box
    Public WithEvents source As MSMQEvent
    Public Default Property Get Item(i) : Item = items(i) : Exit Property : End Property
    Property Let Item(i, v) : items(i) = v : End Property
    Private Property Set Item(i, v) : Set Me.items(i) = v : End Property
    Private Sub Class_Terminate : Fill val : End Sub
End Class
Sub Fill(ByRef x) : x = &h80Or 1 : End Sub
Call (New Box)(1).Add(str, n:=format)
