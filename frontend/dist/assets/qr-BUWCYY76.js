import{a as o}from"./chunk-P4FLIOWH.js";import"./chunk-AMESA3DQ.js";export{o as QrCode};
