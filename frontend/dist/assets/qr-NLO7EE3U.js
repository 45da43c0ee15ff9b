import{a as o}from"./chunk-44AFBHFO.js";import"./chunk-VLRYS2VR.js";export{o as QrCode};
